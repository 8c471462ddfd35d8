// Generated from the gateways' descriptors by `npm run openapi`.
export const GATEWAY_LABELS = {
  "toss": {
    "en": "Toss",
    "ko": "토스페이먼츠"
  },
  "portone": {
    "en": "PortOne",
    "ko": "포트원"
  }
} as const;
