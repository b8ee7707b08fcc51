import { messageOf } from "@keelson/types";
import { createProgram } from "./program.ts";

// A reader such as `head` may close the pipe early, which is no fault worth a stack trace.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit(141);
});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode ||= 1;
  });
