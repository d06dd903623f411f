import { GbtError } from "@gbt/core";

export function refuse(message: string): never {
  throw new GbtError("INVALID_PARAMETER", message);
}
