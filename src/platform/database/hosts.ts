/** One URL for each host of `mysql://user:password@a:3306,b:3306/database`, which no URL parser takes whole. */
export function urlPerHost(url: string): [string, ...string[]] {
  const [, before, hosts, after] = /^(\w+:\/\/(?:[^/]*@)?)([^/@]+)(\/.*)?$/.exec(url) ?? [];
  if (!hosts) return [url];
  return hosts.split(',').map((host) => `${before}${host}${after ?? ''}`) as [string, ...string[]];
}

export interface Address {
  host: string;
  port: number;
}

export function addressOf(url: string): Address {
  const { hostname, port } = new URL(url);
  // A URL has an IPv6 address in brackets, and a socket takes it without.
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || 3306) };
}
