import fc from "fast-check";

// Property tests draw the same cases on every run, so a failure can always be repeated.
fc.configureGlobal({ seed: 20_160_309 });
