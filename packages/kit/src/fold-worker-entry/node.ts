const here = import.meta.url;

/** What a thread that trains folds is started with. A bundler must not copy the file, which imports others. */
export const workerEntry: (() => URL | Worker) | undefined = () =>
  new URL(/* webpackIgnore: true */ "../fold-worker.js", here);

/** Never called. Tools that copy only an app's imports, as Next.js's does, learn here of the file. */
export const threadFiles = (): unknown => import("../fold-worker.js");
