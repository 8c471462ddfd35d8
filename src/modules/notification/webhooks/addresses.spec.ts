import { expect, it } from '@jest/globals';
import { isPublicAddress } from './addresses.js';

const REFUSED = {
  loopback: ['127.0.0.1', '127.255.0.9', '::1', '0.0.0.0', '::'],
  private: ['10.0.0.1', '172.16.0.1', '172.31.255.255', '192.168.1.1', '100.64.0.1', 'fc00::1', 'fd12:3456::1'],
  'link-local': ['169.254.1.1', 'fe80::1', 'fe80::1%eth0', 'fec0::1'],
  'IPv4 inside IPv6': ['::ffff:127.0.0.1', '::ffff:a00:1', '::7f00:1', '64:ff9b::a00:1', '2002:a00:1::', '2001::1'],
  'no one host': ['224.0.0.1', '255.255.255.255', '240.0.0.1', 'ff02::1', 'shop.example', ''],
};

it.each(Object.entries(REFUSED))('an endpoint may not be at an address that is %s', (_, addresses) => {
  expect(addresses.filter(isPublicAddress)).toEqual([]);
});

it('an endpoint may be at any address of the internet', () => {
  const addresses = ['11.0.0.1', '172.15.255.255', '172.32.0.1', '::ffff:11.0.0.1', '2400:1234::1'];
  expect(addresses.filter(isPublicAddress)).toEqual(addresses);
});
