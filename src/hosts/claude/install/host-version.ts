import { spawnSync } from 'node:child_process';

const MINIMUM_VERSIONS = {
  // Older versions ignore `args`. Before 2.1.101, our event names also invalidate the whole settings file.
  'command hook': '2.1.139',
  'in-process plugin': '2.1.287',
};

export type HostCompatibility = { status: 'supported' } | { status: 'too-old' | 'unknown'; message: string };

/** Compares the version of the `claude` on the PATH with the minimum for `installationType`. */
export function getHostCompatibility(installationType: keyof typeof MINIMUM_VERSIONS): HostCompatibility {
  const minimumVersion = MINIMUM_VERSIONS[installationType];
  const { stdout } = spawnSync('claude', ['--version'], { encoding: 'utf8', timeout: 10_000 });
  const version = /\d+\.\d+\.\d+/.exec(stdout ?? '')?.[0];
  const requirement = `the ${installationType} needs Claude Code ${minimumVersion} or later`;
  if (!version) return { status: 'unknown', message: `${requirement}, and \`claude --version\` gave no version` };
  if (version.localeCompare(minimumVersion, 'en', { numeric: true }) >= 0) return { status: 'supported' };
  return { status: 'too-old', message: `${requirement}, and ${version} is too old` };
}
