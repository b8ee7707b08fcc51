import { defineConfig } from "vitest/config";

/** Runs the tests of every package, against source. */
export default defineConfig({
  ssr: { resolve: { conditions: ["keelson-source", "node"] } },
  oxc: { target: "node26" },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "tooling/e2e/**/*.test.ts"],
    // Generous, because tests wait for conditions on real servers that share two cores.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    // Files in one worker share its modules, and with them one control plane.
    isolate: false,
    // No test may find the user's own clusters.
    env: {
      KUBECONFIG: "/dev/null",
      KEELSON_KUBECONFIG: "",
      KEELSON_MEMBER_KUBECONFIG: "",
      AWS_EC2_METADATA_DISABLED: "true",
    },
  },
});
