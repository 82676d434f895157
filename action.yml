name: Greenroom
description: Walks a pre-production build under the base branch's policy. The step fails unless every goal passes.

inputs:
  url:
    description: The running build to walk. The base's manifest must allow its host. By default, its baseUrl.
  static:
    description: A built folder, which Greenroom serves at that URL.
  directory:
    description: The folder that holds .greenroom.
    default: .
  base-ref:
    description: The branch whose policy is used. By default, the pull request's base, or else the default branch.
  changed:
    description: Walk only the goals whose sources changed.
    default: "false"
  shard:
    description: This machine's share of the goals, as I/N.
  secrets:
    description: NAME=value lines. Only the names that the policy refers to are read.
  gateway:
    description: The URL of your Greenroom gateway. The job needs id-token write permission.
  model:
    description: The model that takes over when a trail is missing or has drifted.
  federation-rule-id:
    description: For the model provider's own OIDC federation, in place of a gateway.
  organization-id:
    description: The organization of that federation rule.
  service-account-id:
    description: The service account of that federation rule.
  workspace-id:
    description: The provider's workspace, for a rule or a key that covers several.
  run-commands:
    description: Run the manifest's app and reset commands. They run the pull request's code, so give the job no secrets.
    default: "false"
  upload-evidence:
    description: Keep the bundle as an artifact. Whoever can read the repository can then see its screenshots.
    default: "false"
  artifact-name:
    description: The artifact's name.
    default: greenroom
  retention-days:
    description: How long the artifact is kept.
    default: "7"

outputs:
  verdict:
    description: passed, failed, blocked or inconclusive. Empty if the command line or a file was invalid.
    value: ${{ steps.walk.outputs.verdict }}
  report:
    description: The path of report.html.
    value: ${{ steps.walk.outputs.report }}
  bundle:
    description: The bundle's folder.
    value: ${{ steps.walk.outputs.bundle }}
  digest:
    description: The bundle's SHA-256 digest, for greenroom verify.
    value: ${{ steps.walk.outputs.digest }}
  artifact-url:
    description: Where the bundle was uploaded, if it was.
    value: ${{ steps.upload.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - name: Look for Node
      id: own
      shell: bash
      run: |
        echo "folder=$(dirname "$(command -v node)")" >> "$GITHUB_OUTPUT"
        if node -e 'process.exit(process.versions.node.localeCompare("20.19", "en", { numeric: true }) < 0 ? 1 : 0)'; then
          echo suitable=true >> "$GITHUB_OUTPUT"
        fi

    - if: steps.own.outputs.suitable != 'true'
      uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
      with:
        node-version: 24
        # A job that runs the pull request's code can write to the cache.
        package-manager-cache: false

    - name: Install Greenroom from this action's own revision, and the Chromium that it names
      id: install
      shell: bash
      run: |
        node "$GITHUB_ACTION_PATH/scripts/setup.mjs" --own-chromium
        echo "node=$(command -v node)" >> "$GITHUB_OUTPUT"

    # A step cannot take a folder off the PATH, so the job's own Node is put in front of the one above.
    - name: Give the job its own Node back
      id: restore
      if: steps.own.outputs.suitable != 'true' && steps.own.outputs.folder != '.'
      shell: bash
      env:
        FOLDER: ${{ steps.own.outputs.folder }}
      run: |
        links=$(mktemp -d "$RUNNER_TEMP/node-XXXXXX")
        for name in node npm npx corepack; do
          if [[ -e $FOLDER/$name ]]; then ln -s "$FOLDER/$name" "$links/$name"; fi
        done
        echo "$links" >> "$GITHUB_PATH"

    - name: Walk
      id: walk
      shell: bash
      working-directory: ${{ inputs.directory }}
      # Inputs reach the script as variables, so that no text of theirs is run.
      env:
        GREENROOM_NODE: ${{ steps.install.outputs.node }}
        BASE_REF: ${{ inputs.base-ref }}
        URL: ${{ inputs.url }}
        STATIC: ${{ inputs.static }}
        CHANGED: ${{ inputs.changed }}
        SHARD: ${{ inputs.shard }}
        MODEL: ${{ inputs.model }}
        RUN_COMMANDS: ${{ inputs.run-commands }}
        GREENROOM_SECRETS: ${{ inputs.secrets }}
        GREENROOM_GATEWAY: ${{ inputs.gateway }}
        ANTHROPIC_FEDERATION_RULE_ID: ${{ inputs.federation-rule-id }}
        ANTHROPIC_ORGANIZATION_ID: ${{ inputs.organization-id }}
        ANTHROPIC_SERVICE_ACCOUNT_ID: ${{ inputs.service-account-id }}
        ANTHROPIC_WORKSPACE_ID: ${{ inputs.workspace-id || env.ANTHROPIC_WORKSPACE_ID }}
      run: |
        options=("--out=$(mktemp -d "$RUNNER_TEMP/greenroom-XXXXXX")")
        [[ -z $URL ]] || options+=("--url=$URL")
        [[ -z $STATIC ]] || options+=("--serve=$STATIC")
        [[ -z $BASE_REF ]] || options+=("--base-ref=$BASE_REF")
        [[ -z $SHARD ]] || options+=("--shard=$SHARD")
        [[ -z $MODEL ]] || options+=("--model=$MODEL")
        [[ $CHANGED != true ]] || options+=(--changed)
        [[ $RUN_COMMANDS == true ]] || options+=(--no-commands)
        status=0
        "$GREENROOM_NODE" -- "$GITHUB_ACTION_PATH/dist/greenroom.js" walk "${options[@]}" || status=$?
        # With more shards than goals, one has nothing to walk. The others hold the verdict.
        if [[ $status == 4 ]] && grep -qx idle=true "$GITHUB_OUTPUT"; then status=0; fi
        exit "$status"

    - name: Upload the evidence
      id: upload
      if: always() && inputs.upload-evidence == 'true' && steps.walk.outputs.bundle != ''
      uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.walk.outputs.bundle }}
        retention-days: ${{ inputs.retention-days }}
        overwrite: true
