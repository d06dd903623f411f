// Compares each public entry's types with its report in api/. With --record, rewrites the reports.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { publicEntries, root } from "../scripts/workspace.mjs";

const record = process.argv.includes("--record");
const reportFolder = join(root, "checks/api");
const silent = { default: { logLevel: "none" } };

const configs = publicEntries.map(({ name, folder, types }) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: { lib: ["ES2023", "DOM"], module: "NodeNext", types: [], strict: true },
          files: [types],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name.slice("@gbt/".length).replace("/", "-"),
        reportFolder,
        reportTempFolder: join(root, "checks/node_modules/.api"),
        // A type that has no public name is still part of what a program sees.
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  }),
);

mkdirSync(reportFolder, { recursive: true });
const compilerState = CompilerState.create(configs[0], {
  additionalEntryPoints: publicEntries.map(({ types }) => types),
});
const changed = publicEntries.filter(
  (_, index) =>
    Extractor.invoke(configs[index], {
      compilerState,
      localBuild: record,
      printApiReportDiff: !record,
      messageCallback(message) {
        if (message.messageId === "console-api-report-diff") console.error(message.text);
        message.handled = true;
      },
    }).apiReportChanged,
);

if (changed.length > 0 && !record) {
  console.error(
    `The public types of ${changed.map(({ name }) => name).join(", ")} have changed. ` +
      "If that is meant, run `npm run record-types`, and describe the change in a changeset.",
  );
  process.exitCode = 1;
}
