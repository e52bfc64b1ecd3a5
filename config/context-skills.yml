# yaml-language-server: $schema=./context-skills-schema.json
#
# When a prompt matches a rule, Claude gets a hint to load that skill. To start, uncomment a rule below and set
# its name to one of your skills (`context-skills list` shows them). Then try it:
#
#   context-skills match "commit this"

# These are the defaults.
# maxSkills: 3    # the maximum number of skills selected at once
# notify: true    # show a one-line notice whenever a skill is selected
# auto: false     # also suggest skills that have no rule

skills:
  # `asks` is for common words. It fires on "commit this", but not on "what was in the last commit?".
  # - name: git-workflow
  #   trigger:
  #     asks: [commit, push, PR, コミット, プルリク]
  #   examples: # `context-skills test` runs these
  #     fire: [Commit this, プルリクを作って]
  #     silent: [What was in the last commit?, Fix it but don't commit]

  # `required` (all of these) and `any` (one of these) are for distinctive words.
  # - name: terraform
  #   trigger:
  #     required: terraform
  #     any: [plan, apply, module]

  # A list of triggers means alternatives. `files` and `commands` also match Claude's tool calls.
  # - name: playwright
  #   trigger:
  #     - any: [playwright, e2e]
  #     - files: ['**/*.spec.ts', '!vendor/**']
  #     - commands: npx playwright
