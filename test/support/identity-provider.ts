import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, jest } from '@jest/globals';
import Provider from 'oidc-provider';

export interface Account {
  sub: string;
  email?: string;
  email_verified?: boolean;
  amr?: string[];
}

/** A real OpenID Connect provider on loopback. It has no login form: whoever is in `person` signs in. */
export class TestProvider {
  person: Account = { sub: 'nobody' };
  env: Record<string, string> = {};
  private readonly server = createServer();

  async start(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const issuer = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    this.env = { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: 'tongbo', OIDC_CLIENT_SECRET: randomBytes(24).toString('hex') };
    const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
    // It warns that its storage is in memory, which is what a test wants.
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const provider = new Provider(issuer, {
      clients: [
        {
          client_id: 'tongbo',
          client_secret: this.env.OIDC_CLIENT_SECRET,
          token_endpoint_auth_method: 'client_secret_post',
          // A native client's loopback address may have any port, and the server's is not known yet.
          application_type: 'native',
          redirect_uris: ['http://127.0.0.1/admin/sso/callback'],
        },
      ],
      jwks: { keys: [key] },
      cookies: { keys: [randomBytes(24).toString('hex')] },
      pkce: { required: () => true },
      claims: { openid: ['sub', 'amr'], email: ['email', 'email_verified'] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
      findAccount: (_, accountId) => ({ accountId, claims: () => ({ ...this.person }) }),
    });
    warn.mockRestore();
    const serve = provider.callback();
    this.server.on('request', (request, response) => {
      void (request.url!.startsWith('/interaction/')
        ? this.admit(provider, request, response)
        : serve(request, response));
    });
  }

  async stop(): Promise<void> {
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  private async admit(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { sub: accountId, amr } = this.person;
    const grant = new provider.Grant({ accountId, clientId: 'tongbo' });
    grant.addOIDCScope('openid email');
    const consent = { grantId: await grant.save() };
    await provider.interactionFinished(request, response, { login: { accountId, amr }, consent });
  }
}

/** Call it before `useStack`, whose settings need `env`. */
export function useIdentityProvider(): TestProvider {
  const provider = new TestProvider();
  beforeAll(() => provider.start());
  afterAll(() => provider.stop());
  return provider;
}
