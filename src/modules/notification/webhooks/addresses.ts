/** Keeps an endpoint that an operator adds from reaching into the network that the server runs in. */
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Agent, buildConnector } from 'undici';

/** All IPv6 addresses that the internet routes lie in here. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export class AddressRefused extends Error {
  constructor() {
    super('The host is at a loopback, private or link-local address, and WEBHOOK_ALLOW_PRIVATE is off.');
  }
}

/** An IPv4 address that is mapped into IPv6 is judged as IPv4. Every range with a special purpose is refused. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** Throws `AddressRefused` unless every address of the host is public. The host may itself be an address. */
export async function resolvePublic(host: string): Promise<{ address: string; family: number }[]> {
  const addresses = await lookup(host.replace(/^\[|\]$/g, ''), { all: true });
  if (!addresses.every(({ address }) => isPublicAddress(address))) throw new AddressRefused();
  return addresses;
}

/**
 * Connects to public addresses only. The socket is given the very addresses that were checked, so a name cannot
 * resolve to one for the check and to another for the connection.
 */
export function publicOnlyAgent(): Agent {
  const checkedLookup: LookupFunction = (host, _, done) => {
    resolvePublic(host).then(
      (addresses) => done(null, addresses),
      (error: Error) => done(error, []),
    );
  };
  // With `autoSelectFamily`, Node asks the lookup for a list of addresses.
  const connect = buildConnector({ lookup: checkedLookup, autoSelectFamily: true });
  return new Agent({
    connect(target, done) {
      // Node does not look up a host that is already an address.
      if (isIP(target.hostname) && !isPublicAddress(target.hostname)) done(new AddressRefused(), null);
      else connect(target, done);
    },
  });
}
