import { basename, dirname, resolve } from 'node:path';
import { createMemoryCache } from '../../src/platform/file-system.ts';
import { createProjectWriter } from './project-writer.ts';

/** A `FileSystem` without symbolic links. A node is a file's content, or a directory's set of child paths. */
function createMemoryFileSystem() {
  const nodes = new Map([['/', new Set()]]);
  let writeCount = 0;

  function addNode(path, node) {
    const parent = dirname(path);
    if (!nodes.has(parent)) addNode(parent, new Set());
    nodes.get(parent).add(path);
    nodes.set(path, node);
  }

  function writeFile(path, content) {
    writeCount++;
    addNode(path, Buffer.from(content));
  }

  function requireNode(path) {
    const node = nodes.get(resolve(path));
    if (!node) throw Object.assign(new Error(`ENOENT: ${path}`), { code: 'ENOENT' });
    return node;
  }

  const fileSystem = {
    read: async (path) => new TextDecoder().decode(requireNode(path)),
    async stat(path) {
      const node = nodes.get(resolve(path));
      return node && { isFile: Buffer.isBuffer(node), size: node.length ?? 0, modifiedMs: 1, version: `${writeCount}` };
    },
    async list(directory) {
      const node = nodes.get(resolve(directory));
      if (!(node instanceof Set)) return [];
      const getKind = (path) => (Buffer.isBuffer(nodes.get(path)) ? 'file' : 'directory');
      return [...node].sort().map((path) => ({ name: basename(path), kind: getKind(path) }));
    },
    async getRealPath(path) {
      requireNode(path);
      return resolve(path);
    },
    cached: createMemoryCache(),
  };
  return { fileSystem, writeFile };
}

/** An in-memory git repository with a rule file and one skill for each rule. `options` are top-level rule file keys. */
export function createMemoryProject(rules = [], options = {}) {
  const { fileSystem, writeFile } = createMemoryFileSystem();
  const root = '/sandbox';
  const project = `${root}/project`;
  const home = `${root}/home`;
  const writer = createProjectWriter(project, writeFile);
  writer.write('.git/HEAD', 'ref: refs/heads/main\n');
  writer.writeRules({ ...options, skills: rules });
  for (const { name } of rules) writer.writeSkill(name);
  return { ...writer, fileSystem, root, project, home, config: `${home}/.claude`, env: { HOME: home } };
}
