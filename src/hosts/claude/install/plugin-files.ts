import manifest from '../../../../package.json' with { type: 'json' };
import { formatJson } from '../../../install/json-edit.ts';
import { PLUGIN_MARKER } from '../../../install/markers.ts';
import { readPackageFile, VERSION } from '../../../install/package-files.ts';

const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';
export const PLUGIN_MODULE = 'hooks/register.js';

const PLUGIN_README =
  "It reads the rules in `hooks/context-skills.yml`, in your Claude directory and in each project's `.claude`.\n" +
  'Upgrade it with `context-skills init --in-process`, and remove it with `context-skills uninstall --user`.';

/** `claude plugin validate` requires a declaration of each `$.state` key that the module uses. */
const PLUGIN_TYPES = `// ${PLUGIN_MARKER}
declare module 'claude-code' {
  interface PluginState {
    'context-skills': { conversation: string };
  }
}
`;

/** The plugin's files, with the manifest last, so that Claude Code never loads a partially written plugin. */
export function getPluginFiles(): [string, string][] {
  const description = `${PLUGIN_MARKER} ${manifest.description}.`;
  return [
    [PLUGIN_MODULE, readPackageFile('dist/plugin.js')],
    ['hooks/state.d.ts', PLUGIN_TYPES],
    ['README.md', `${description}\n\n${PLUGIN_README}\n`],
    ['hooks/hooks.json', `${formatJson({ description: PLUGIN_MARKER, modules: ['./register.js'] })}\n`],
    [
      PLUGIN_MANIFEST,
      `${formatJson({
        name: manifest.name,
        version: VERSION,
        description,
        author: { name: manifest.name },
        license: manifest.license,
        types: './hooks/state.d.ts',
      })}\n`,
    ],
  ];
}
