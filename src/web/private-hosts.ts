// Keeps a request whose address a stranger chose out of this machine and its network.
import { lookup } from "node:dns";
import { BlockList, type LookupFunction, isIPv6 } from "node:net";
import { PagegramError } from "../errors.js";

/** This machine, and the networks that are private, shared, link-local or for multicast. */
const SUBNETS = [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.168.0.0/16",
  "224.0.0.0/3",
  "::/96",
  "64:ff9b:1::/48",
  "fc00::/6",
];

const familyOf = (address: string) => (isIPv6(address) ? "ipv6" : "ipv4");

// It also matches an IPv4 address that is written as IPv6.
const privateAddresses = new BlockList();
for (const subnet of SUBNETS) {
  const [address, bits] = subnet.split("/") as [string, string];
  privateAddresses.addSubnet(address, Number(bits), familyOf(address));
}

export function isPrivate(address: string): boolean {
  return privateAddresses.check(address, familyOf(address));
}

/** For a connection, so that a name cannot pass as public and then lead elsewhere. */
export const publicLookup: LookupFunction = (host, options, done) =>
  lookup(host, options, (error, found, family) => {
    const isRefused =
      !error && (typeof found === "string" ? isPrivate(found) : found.some((one) => isPrivate(one.address)));
    done(isRefused ? refusal(host) : error, found, family);
  });

/** A connection to a number, or through a proxy, looks nothing up. A name that only the proxy knows passes. */
export function checkPublic({ hostname }: URL): Promise<void> {
  return new Promise((resolve, reject) =>
    publicLookup(hostname.replace(/^\[|\]$/g, ""), { all: true }, (error) =>
      error instanceof PagegramError ? reject(error) : resolve(),
    ),
  );
}

function refusal(host: string): PagegramError {
  return new PagegramError(
    "private-host",
    `${host} is on this machine or a private network, where a description from the web may not lead. If you have read the description, add --trust.`,
  );
}
