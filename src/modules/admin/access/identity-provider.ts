import { Injectable } from '@nestjs/common';
import * as oidc from 'openid-client';
import { z } from 'zod';
import { conflict, invariant } from '../../../platform/errors.js';
import { PublicUrl } from '../../../platform/http/public-url.js';
import { Settings } from '../../../platform/settings.js';
import { singleSignOnSettings } from '../settings.js';

export const CALLBACK_PATH = '/admin/sso/callback';
const TIMEOUT_SECONDS = 10;

/** What ties the provider's answer to the browser that asked. */
export const challengeSchema = z.object({
  state: z.string().min(1),
  nonce: z.string().min(1),
  verifier: z.string().min(1),
});
export type Challenge = z.infer<typeof challengeSchema>;

/** Who the provider says has signed in. */
export interface Identity {
  issuer: string;
  subject: string;
  /** In lower case. */
  email: string | null;
  emailVerified: boolean;
  /** The provider has asked for more than one factor. */
  secondFactor: boolean;
}

const claimsSchema = z.object({
  sub: z.string().min(1).max(255),
  email: z.string().min(1).max(254).toLowerCase().nullable().catch(null),
  email_verified: z.boolean().catch(false),
});

/** The company's OpenID Connect provider: the code flow, with PKCE, a state and a nonce. */
@Injectable()
export class IdentityProvider {
  private configuration?: oidc.Configuration;

  constructor(
    private readonly settings: Settings,
    private readonly publicUrl: PublicUrl,
  ) {}

  /** Null if single sign-on is off. */
  get issuer(): string | null {
    return singleSignOnSettings(this.settings).OIDC_ISSUER ?? null;
  }

  get redirectUri(): string {
    const { OIDC_CONSOLE_URL } = singleSignOnSettings(this.settings);
    return OIDC_CONSOLE_URL ? OIDC_CONSOLE_URL + CALLBACK_PATH : this.publicUrl.of(CALLBACK_PATH);
  }

  requireIssuer(): string {
    if (this.issuer) return this.issuer;
    throw conflict(
      'SSO_NOT_CONFIGURED',
      'Single sign-on is off. Set OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.',
    );
  }

  /** Done at the first use, so that a provider that is down keeps no server from starting and taking payments. */
  async discover(): Promise<oidc.Configuration> {
    const issuer = new URL(this.requireIssuer());
    const { OIDC_CLIENT_ID = '', OIDC_CLIENT_SECRET } = singleSignOnSettings(this.settings);
    // The first has the ID token's signature checked. The settings allow plain HTTP only on this machine.
    const execute = [
      oidc.enableNonRepudiationChecks,
      ...(issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
    ];
    const options = { execute, timeout: TIMEOUT_SECONDS };
    return (this.configuration ??= await oidc.discovery(
      issuer,
      OIDC_CLIENT_ID,
      OIDC_CLIENT_SECRET,
      undefined,
      options,
    ));
  }

  /** Where to send the browser, and what it must bring back. */
  async begin(): Promise<{ url: string; challenge: Challenge }> {
    const challenge = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const url = oidc.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: this.redirectUri,
      scope: 'openid email',
      state: challenge.state,
      nonce: challenge.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(challenge.verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, challenge };
  }

  /** `search` is the query that the browser came back with. Throws unless it is the answer to this challenge. */
  async finish(search: string, { state, nonce, verifier }: Challenge): Promise<Identity> {
    const configuration = await this.discover();
    const tokens = await oidc.authorizationCodeGrant(configuration, new URL(this.redirectUri + search), {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    });
    const idToken = tokens.claims();
    invariant(idToken, 'an expected nonce makes the library require an ID token');
    const issuer = new URL(idToken.iss).href;
    // The library lets a provider with many tenants answer for any of them.
    if (issuer !== this.issuer) throw new Error(`The ID token is from ${issuer}, which is not OIDC_ISSUER.`);

    // The standard puts the address in the UserInfo answer, and many providers put it in the ID token too.
    const mustAsk = idToken.email === undefined && configuration.serverMetadata().userinfo_endpoint !== undefined;
    const claims = mustAsk ? await oidc.fetchUserInfo(configuration, tokens.access_token, idToken.sub) : idToken;
    const { sub: subject, email, email_verified: emailVerified } = claimsSchema.parse(claims);
    const secondFactor = Array.isArray(idToken.amr) && idToken.amr.includes('mfa');
    return { issuer, subject, email, emailVerified, secondFactor };
  }
}
