// Generated from docs/openapi.json by `npm run openapi`.
export interface paths {
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The process is up */
        get: operations["Health_live"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** MySQL answers and takes writes */
        get: operations["Health_ready"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/stock/{sku}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the stock of a sku */
        get: operations["Stock_get"];
        /** Set how many units can still be sold */
        put: operations["Stock_put"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/points/grants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Grant points */
        post: operations["Point_grant"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/points": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the balance of points */
        get: operations["Point_points"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/wallet": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the balance of the wallet */
        get: operations["Point_wallet"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/points/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the changes to points, newest first */
        get: operations["Point_pointHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/wallet/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the changes to the wallet, newest first */
        get: operations["Point_walletHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/buyers/{buyerId}/balances": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a buyer's balances, reservations and debts */
        get: operations["PointAdmin_balances"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/buyers/{buyerId}/points/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the changes to a buyer's points, newest first */
        get: operations["PointAdmin_pointHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/buyers/{buyerId}/wallet/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the changes to a buyer's wallet, newest first */
        get: operations["PointAdmin_walletHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/fraud-rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List fraud rules */
        get: operations["Fraud_listRules"];
        put?: never;
        /**
         * Add a fraud rule
         * @description It applies here at once, and on other instances within a second.
         */
        post: operations["Fraud_addRule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/fraud-rules/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Replace a fraud rule */
        put: operations["Fraud_replaceRule"];
        post?: never;
        /** Delete a fraud rule */
        delete: operations["Fraud_deleteRule"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/fraud-reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List fraud reviews, the open ones by default */
        get: operations["Fraud_listReviews"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who is signed in */
        get: operations["Session_current"];
        put?: never;
        /** @description Sets an HttpOnly cookie. 401 `WRONG_PASSWORD`; 429 `TOO_MANY_ATTEMPTS`. */
        post: operations["Session_signIn"];
        /** Sign out */
        delete: operations["Session_signOut"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/session/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change your own password
         * @description Ends your other sessions.
         */
        put: operations["Session_changePassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List operators */
        get: operations["Operators_list"];
        put?: never;
        /** Add an operator */
        post: operations["Operators_add"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change an operator's role, or disable or enable them */
        patch: operations["Operators_change"];
        trace?: never;
    };
    "/api/v1/admin/operators/{name}/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Set an operator's password
         * @description Ends their sessions, and lifts a lockout.
         */
        put: operations["Operators_setPassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators/{name}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List an operator's API tokens */
        get: operations["Operators_listTokens"];
        put?: never;
        /** Issue an API token */
        post: operations["Operators_issueToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/operators/{name}/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke an API token */
        delete: operations["Operators_revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/admin/audit-log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What operators did or tried, newest first */
        get: operations["AuditLog_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Stock: {
            sku: string;
            /** @description Null for a sku that was never put: unlimited. */
            available: number | null;
        };
        Balance: {
            /** @description What can be spent now. */
            balance: number;
        };
        ValueChange: {
            id: string;
            /** @enum {string} */
            type: "GRANTED" | "EARNED" | "TOPPED_UP" | "SPENT" | "RESTORED" | "TOP_UP_REFUNDED" | "REVERSED" | "TAKEN_BACK" | "EXPIRED" | "ADJUSTED";
            /** @description Signed. All lines add up to the balance plus what is reserved, less any debt. */
            amount: number;
            orderNo: string | null;
            reason: string | null;
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        FraudRule: {
            id: string;
            name: string;
            /** @enum {string} */
            action: "REVIEW" | "BLOCK";
            condition: components["schemas"]["FraudCondition"];
            enabled: boolean;
            updatedBy: string;
            /** Format: date-time */
            updatedAt: string;
        };
        FraudCondition: {
            /** @enum {string} */
            kind: "AMOUNT";
            /** @description An order for more than this matches. */
            maxAmount: number;
        } | {
            /** @enum {string} */
            kind: "VELOCITY";
            windowSeconds: number;
            /** @description A buyer's orders beyond this many match. */
            maxOrders?: number;
            /** @description An order that takes the buyer's total past this matches. */
            maxAmount?: number;
        } | {
            /** @enum {string} */
            kind: "BLOCKLIST";
            buyerId: string;
        };
        FraudReview: {
            id: string;
            orderNo: string;
            buyerId: string;
            amount: number;
            /** @description The names of the rules that matched. */
            reason: string | null;
            /** @enum {string} */
            status: "OPEN" | "APPROVED" | "REJECTED";
            decidedBy: string | null;
            /** Format: date-time */
            decidedAt: string | null;
            note: string | null;
            /** @description The refund that the latest rejection began. */
            refundId: string | null;
            /** @description Why that refund failed, which opened the review again. */
            lastError: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Session: {
            operator: {
                id: string;
                name: string;
                /** @enum {string} */
                role: "admin" | "support" | "finance" | "viewer";
            };
            /** @description Send it as `X-CSRF-Token` with every change. Null for an API token. */
            csrfToken: string | null;
            /** Format: date-time */
            expiresAt: string | null;
            /** @enum {string} */
            paymentMode: "test" | "live";
        };
        Operator: {
            id: string;
            name: string;
            /** @enum {string} */
            role: "admin" | "support" | "finance" | "viewer";
            disabled: boolean;
            hasPassword: boolean;
            /** Format: date-time */
            createdAt: string;
        };
        OperatorToken: {
            id: string;
            label: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string | null;
        };
        AuditLogEntry: {
            id: string;
            operator: string;
            /** @enum {string|null} */
            role: "admin" | "support" | "finance" | "viewer" | null;
            /** @description The method and route, such as `POST /approvals/:id/approve`, or the command. */
            action: string;
            /** @description The route's parameters, or the order, buyer or name in the body. */
            target: string | null;
            details: {
                [key: string]: unknown;
            };
            /** @description The body's `reason` or `note`, or the percent-encoded `Audit-Reason` header. */
            reason: string | null;
            /**
             * @description `UNKNOWN` while it runs, or if the server stopped.
             * @enum {string}
             */
            outcome: "SUCCEEDED" | "FAILED" | "UNKNOWN";
            /** @description The HTTP status of the answer. */
            status: number | null;
            /** @description Why it failed. */
            code: string | null;
            /** @description The `id` in the answer. */
            resultId: string | null;
            address: string | null;
            requestId: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Problem: {
            type: string;
            title: string;
            status: number;
            /** @description Stable: branch on this. */
            code: string;
            detail: string;
            requestId: string;
            errors?: {
                field: string;
                message: string;
            }[];
        } & {
            [key: string]: unknown;
        };
        /** @description The body of a storefront webhook, and the value of a Kafka message. */
        Event: components["schemas"]["PaymentConfirmedEvent"] | components["schemas"]["PaymentCanceledEvent"] | components["schemas"]["PaymentFailedEvent"] | components["schemas"]["PaymentWaitingForDepositEvent"] | components["schemas"]["PaymentReversedEvent"] | components["schemas"]["RefundFailedEvent"] | components["schemas"]["EscrowReleasedEvent"] | components["schemas"]["OrderExpiredEvent"];
        /** @description The order is paid. */
        PaymentConfirmedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /** @enum {string} */
            type: "payment.confirmed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description Rises within an order, with gaps. */
            sequence: number;
            data: {
                paymentId: string;
                /** @description 1, and one more for each deposit that follows a reversed one. */
                depositNo: number;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP";
                buyerId: string;
                /** @description All tenders together: points, wallet and gateway. */
                amount: number;
                pointAmount: number;
                walletAmount: number;
                gatewayAmount: number;
                /** @description What the platform adds for the sellers. It is no part of `amount`. */
                platformDiscount: number;
                /** @enum {string|null} */
                gateway: "toss" | "portone" | null;
                paymentKey: string | null;
                /** @enum {string|null} */
                method: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
                /** Format: date-time */
                approvedAt: string;
            };
        };
        /** @description A refund, partial or full, is done. */
        PaymentCanceledEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /** @enum {string} */
            type: "payment.canceled";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description Rises within an order, with gaps. */
            sequence: number;
            data: {
                paymentId: string;
                refundId: string;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP";
                buyerId: string;
                /** @description All tenders together: points, wallet and gateway. */
                amount: number;
                pointAmount: number;
                walletAmount: number;
                gatewayAmount: number;
                /** @description What the platform adds for the sellers. It is no part of `amount`. */
                platformDiscount: number;
                /** @description The tax-free part of `gatewayAmount`. */
                taxFreeAmount: number;
                fullyCanceled: boolean;
                /** @enum {string} */
                cause: "CUSTOMER" | "OPERATOR" | "FRAUD" | "GATEWAY";
                reason: string;
                /** Format: date-time */
                canceledAt: string;
            };
        };
        /** @description A payment attempt ended without paying the order. */
        PaymentFailedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /** @enum {string} */
            type: "payment.failed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description Rises within an order, with gaps. */
            sequence: number;
            data: {
                paymentId: string;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP";
                buyerId: string;
                /** @description All tenders together: points, wallet and gateway. */
                amount: number;
                pointAmount: number;
                walletAmount: number;
                gatewayAmount: number;
                /** @description What the platform adds for the sellers. It is no part of `amount`. */
                platformDiscount: number;
                code: string;
                message: string;
            };
        };
        /** @description A virtual account was issued. Nothing is paid yet. */
        PaymentWaitingForDepositEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /** @enum {string} */
            type: "payment.waiting_for_deposit";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description Rises within an order, with gaps. */
            sequence: number;
            data: {
                paymentId: string;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP";
                buyerId: string;
                /** @description All tenders together: points, wallet and gateway. */
                amount: number;
                pointAmount: number;
                walletAmount: number;
                gatewayAmount: number;
                /** @description What the platform adds for the sellers. It is no part of `amount`. */
                platformDiscount: number;
                virtualAccount: {
                    bank: string;
                    number: string;
                    dueAt: string;
                };
            };
        };
        /** @description The bank took a deposit back. The order is no longer paid. */
        PaymentReversedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /** @enum {string} */
            type: "payment.reversed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description Rises within an order, with gaps. */
            sequence: number;
            data: {
                paymentId: string;
                /** @description 1, and one more for each deposit that follows a reversed one. */
                depositNo: number;
                /** @enum {string} */
                kind: "PURCHASE" | "TOP_UP";
                buyerId: string;
                /** @description All tenders together: points, wallet and gateway. */
                amount: number;
                pointAmount: number;
                walletAmount: number;
                gatewayAmount: number;
                /** @description What the platform adds for the sellers. It is no part of `amount`. */
                platformDiscount: number;
                /** @enum {string|null} */
                gateway: "toss" | "portone" | null;
                paymentKey: string | null;
                /** @enum {string|null} */
                method: "CARD" | "EASY_PAY" | "TRANSFER" | "VIRTUAL_ACCOUNT" | "MOBILE" | "GIFT_CERTIFICATE" | "OTHER" | null;
            };
        };
        /** @description The gateway refused a refund. No money moved. */
        RefundFailedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /** @enum {string} */
            type: "refund.failed";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description Rises within an order, with gaps. */
            sequence: number;
            data: {
                paymentId: string;
                refundId: string;
                amount: number;
                pointAmount: number;
                walletAmount: number;
                gatewayAmount: number;
                code: string;
                message: string;
            };
        };
        /** @description One order line's hold was released to its seller. */
        EscrowReleasedEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /** @enum {string} */
            type: "escrow.released";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description Rises within an order, with gaps. */
            sequence: number;
            data: {
                holdId: string;
                lineNo: number;
                buyerId: string;
                /** @description Null for the shop's own goods. */
                sellerId: string | null;
                feeBps: number;
                /** @description What was left of the hold: the price, less the seller discount and refunds. */
                amount: number;
                earnedPoints: number;
                automatic: boolean;
            };
        };
        /** @description The order was not paid in time. */
        OrderExpiredEvent: {
            /** @description The same in every delivery of this event. */
            id: string;
            /** @enum {string} */
            type: "order.expired";
            /** Format: date-time */
            occurredAt: string;
            orderNo: string;
            reference: string | null;
            /** @description Rises within an order, with gaps. */
            sequence: number;
            data: {
                buyerId: string;
                amount: number;
                pointAmount: number;
                walletAmount: number;
                gatewayAmount: number;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    Health_live: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Health_ready: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Stock_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sku: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Stock_put: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                sku: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    available: number;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_grant: {
        parameters: {
            query?: never;
            header: {
                /** @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points. */
                "Buyer-Id": string;
                /** @description Scoped to the buyer and kept 15 days. A repeat gets the first answer, with `Idempotent-Replayed: true`. */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    amount: number;
                    reason: string;
                    /**
                     * Format: date-time
                     * @description Without it, the points never expire.
                     */
                    expiresAt?: string | null;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The id of its line in the history. */
                        id: string;
                        /** @description What can be spent now. */
                        balance: number;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_points: {
        parameters: {
            query?: never;
            header: {
                /** @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points. */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Balance"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_wallet: {
        parameters: {
            query?: never;
            header: {
                /** @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points. */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Balance"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_pointHistory: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header: {
                /** @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points. */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ValueChange"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Point_walletHistory: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header: {
                /** @description The storefront's own id for the buyer. Ids that start with `guest:` earn no points. */
                "Buyer-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ValueChange"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PointAdmin_balances: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                buyerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        buyerId: string;
                        points: {
                            /** @description What can be spent now. */
                            balance: number;
                            /** @description Set aside for payments and top-up refunds that are under way. */
                            reserved: number;
                            /** @description Taken back after it was spent. Later credits repay it first. */
                            debt: number;
                        };
                        wallet: {
                            /** @description What can be spent now. */
                            balance: number;
                            /** @description Set aside for payments and top-up refunds that are under way. */
                            reserved: number;
                            /** @description Taken back after it was spent. Later credits repay it first. */
                            debt: number;
                        };
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PointAdmin_pointHistory: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                buyerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ValueChange"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    PointAdmin_walletHistory: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                buyerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["ValueChange"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_listRules: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Only this buyer's blocklist rules. */
                buyerId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["FraudRule"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_addRule: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Shown as the reason on the reviews that this rule opens. */
                    name: string;
                    /** @enum {string} */
                    action: "REVIEW" | "BLOCK";
                    condition: components["schemas"]["FraudCondition"];
                    /** @default true */
                    enabled?: boolean;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FraudRule"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_replaceRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Shown as the reason on the reviews that this rule opens. */
                    name: string;
                    /** @enum {string} */
                    action: "REVIEW" | "BLOCK";
                    condition: components["schemas"]["FraudCondition"];
                    /** @default true */
                    enabled?: boolean;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FraudRule"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_deleteRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Fraud_listReviews: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                status?: "OPEN" | "APPROVED" | "REJECTED";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["FraudReview"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_current: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    password: string;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Session_changePassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    currentPassword: string;
                    newPassword: string;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Operator"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_add: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    /** @enum {string} */
                    role: "admin" | "support" | "finance" | "viewer";
                    password?: string;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @enum {string} */
                        role: "admin" | "support" | "finance" | "viewer";
                        disabled: boolean;
                        hasPassword: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Shown this once. */
                        token: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_change: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @enum {string} */
                    role?: "admin" | "support" | "finance" | "viewer";
                    /** @description Disabling also removes the password, the tokens and the sessions. */
                    disabled?: boolean;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Operator"];
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_setPassword: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    password: string;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_listTokens: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["OperatorToken"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_issueToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    label?: string;
                    /** Format: date-time */
                    expiresAt?: string;
                    /** @description For the audit log. */
                    reason?: string;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        label: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        expiresAt: string | null;
                        /** @description Shown this once. */
                        token: string;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    Operators_revokeToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    AuditLog_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                operator?: string;
                target?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["AuditLogEntry"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A refusal or a fault */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
