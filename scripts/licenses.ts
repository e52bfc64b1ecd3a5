import { readdirSync, readFileSync } from 'node:fs';

const MIT_TERMS_REFERENCE = '[The permission notice and disclaimer of the MIT License, as at the start of this list.]';

/** Our license, then that of each package that contains one of `inputPaths`. The MIT terms are written out once. */
export function formatLicenseNotices(inputPaths: string[]): string {
  const ownNotice = readLicenseNotice('.');
  const mitWords = ownNotice.slice(ownNotice.indexOf('Permission is hereby granted')).trim().split(/\s+/);
  const mitTerms = new RegExp(mitWords.map((word) => RegExp.escape(word)).join('\\s+'), 'g');
  const packageDirectories = new Set(
    inputPaths.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...packageDirectories]
    .sort()
    .map((directory) => readLicenseNotice(directory).replace(mitTerms, MIT_TERMS_REFERENCE));
  return [ownNotice, ...notices].join('\n');
}

function readLicenseNotice(packageDirectory: string): string {
  const { name, version } = JSON.parse(readFileSync(`${packageDirectory}/package.json`, 'utf8'));
  const fileName = readdirSync(packageDirectory).find((entry) => /^licen[cs]e/i.test(entry));
  if (!fileName) throw new Error(`${packageDirectory} has no license file`);
  const text = readFileSync(`${packageDirectory}/${fileName}`, 'utf8').replace(/[ \t\r]+$/gm, '');
  return `== ${name} ${version} ==\n\n${text.trim()}\n`;
}
