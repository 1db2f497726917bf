name: pgxlint
description: Checks how a Go service uses PostgreSQL, and annotates the pull request. Set up Go first.

inputs:
  version:
    description: The release to run, such as v0.1.0.
    required: true
  args:
    description: More flags and packages, split at white space. Quotes and wildcards have no meaning.
    default: ""
  working-directory:
    description: Where to run. Every module at or below it is checked.
    default: .
  download-url:
    description: A mirror of the releases, which has VERSION/FILE below it.
    default: ""

runs:
  using: composite
  steps:
    - id: install
      name: Install pgxlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PGXLINT_VERSION: ${{ inputs.version }}
        PGXLINT_DOWNLOAD_URL: ${{ inputs.download-url }}
      run: source "$GITHUB_ACTION_PATH/action/install.sh"

    # A key is never written twice, so each commit has its own, and starts from the latest.
    - id: restore
      name: Restore pgxlint's cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.install.outputs.cache-path }}
        key: ${{ steps.install.outputs.cache-prefix }}${{ github.sha }}
        restore-keys: ${{ steps.install.outputs.cache-prefix }}

    - name: Run pgxlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PGXLINT_ARGS: ${{ inputs.args }}
      run: |
        set -f
        # shellcheck disable=SC2086 # it is split on purpose
        pgxlint -format=github $PGXLINT_ARGS

    # actions/cache alone would save nothing after findings.
    - name: Save pgxlint's cache
      if: ${{ !cancelled() && steps.restore.outcome == 'success' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.install.outputs.cache-path }}
        key: ${{ steps.restore.outputs.cache-primary-key }}
