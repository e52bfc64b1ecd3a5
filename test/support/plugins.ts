/** Uses the real CLI to install these plugins, each with a skill `ship`. Returns the marketplace directory. */
export function installPlugins(sandbox, names) {
  const directory = `${sandbox.root}/market`;
  for (const name of names) {
    sandbox.write(`${directory}/${name}/.claude-plugin/plugin.json`, { name });
    sandbox.writeSkill('ship', undefined, `${directory}/${name}`);
  }
  installMarketplace(
    sandbox,
    directory,
    names.map((name) => ({ name, source: `./${name}` })),
  );
  return directory;
}

/** Makes `directory` the marketplace `market` with these entries, and uses the real CLI to install them all. */
export function installMarketplace(sandbox, directory, plugins) {
  sandbox.write(`${directory}/.claude-plugin/marketplace.json`, { name: 'market', owner: { name: 'test' }, plugins });
  sandbox.run('claude', ['plugin', 'marketplace', 'add', directory]);
  for (const { name } of plugins) sandbox.run('claude', ['plugin', 'install', `${name}@market`]);
}
