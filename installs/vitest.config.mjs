import { mergeConfig } from "vitest/config";
import shared from "../vitest.config.mjs";

export default mergeConfig(shared, {
  // Removing the installs takes a while.
  test: { globalSetup: "test/global-setup.ts", teardownTimeout: 300_000 },
});
