import type { Request } from "express";
import { ipKeyGenerator } from "express-rate-limit";

/**
 * What a limit by address counts under. `ip` heeds a forwarding header only from a trusted proxy.
 * Some proxies add the client's port, which would give each connection a limit of its own.
 */
export function clientAddress({ ip = "" }: Request): string {
  return ipKeyGenerator(ip.replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, "$1$2"));
}
