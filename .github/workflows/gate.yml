# The reusable pull request gate. docs/guides/ci.md shows how to call it.
name: Greenroom gate

on:
  workflow_call:
    inputs:
      upload-evidence:
        description: Keep the bundle as an artifact. Whoever can read the repository can then see its screenshots.
        type: boolean
        required: true
      prepare:
        description: A script that builds the app. It runs in a job of its own, with no secrets and no OIDC token.
        type: string
      static:
        description: The folder that the script builds, from the top of the repository. Greenroom serves it.
        type: string
      image:
        description: The container image that the script builds. It is run with no secrets and no volumes.
        type: string
      port:
        description: The port on which the container listens. It is published on 127.0.0.1.
        type: number
        default: 8080
      url:
        description: The build to walk, such as a preview. The base's manifest must allow its host.
        type: string
      directory:
        description: The folder that holds .greenroom.
        type: string
        default: .
      base-ref:
        description: The branch whose policy is used. By default, the pull request's base, or else the default branch.
        type: string
      runs-on:
        description: The runner of the walk, as a label or a JSON list of labels.
        type: string
        default: ubuntu-latest
      prepare-runs-on:
        description: The runner of the prepare script, which runs the pull request's code.
        type: string
        default: ubuntu-latest
      changed:
        description: Walk only the goals whose sources changed.
        type: boolean
        default: false
      shards:
        description: How many machines share the goals.
        type: number
        default: 1
      gateway:
        description: The URL of your Greenroom gateway.
        type: string
      model:
        description: The model that takes over when a trail is missing or has drifted.
        type: string
      federation-rule-id:
        description: For the model provider's own OIDC federation, in place of a gateway.
        type: string
      organization-id:
        description: The organization of that federation rule.
        type: string
      service-account-id:
        description: The service account of that federation rule.
        type: string
      workspace-id:
        description: The provider's workspace, for a federation rule that covers several.
        type: string
    secrets:
      variables:
        description: NAME=value lines. Only the names that the base's policy refers to are read.
        required: false
    outputs:
      verdict:
        description: passed, failed, blocked or inconclusive.
        value: ${{ jobs.verdict.outputs.verdict }}
      report:
        description: The URL of the artifact that holds report.html, if the evidence was uploaded.
        value: ${{ jobs.verdict.outputs.report }}

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  # The only job that runs the pull request's code on its host.
  prepare:
    runs-on: ${{ startsWith(inputs.prepare-runs-on, '[') && fromJSON(inputs.prepare-runs-on) || inputs.prepare-runs-on }}
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      shards: ${{ steps.plan.outputs.shards }}
    steps:
      - id: plan
        env:
          SHARDS: ${{ inputs.shards }}
        run: echo "shards=[$(seq 1 "$SHARDS" | paste -s -d , -)]" >> "$GITHUB_OUTPUT"
      - if: inputs.prepare != '' || inputs.static != ''
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Run the prepare script
        if: inputs.prepare != ''
        env:
          PREPARE: ${{ inputs.prepare }}
        run: bash -eo pipefail -c "$PREPARE"
      - name: Save the image
        if: inputs.image != ''
        env:
          IMAGE: ${{ inputs.image }}
        run: docker save --output "$RUNNER_TEMP/image.tar" -- "$IMAGE"
      - if: inputs.static != '' || inputs.image != ''
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: greenroom-build
          path: ${{ inputs.image != '' && format('{0}/image.tar', runner.temp) || inputs.static }}
          include-hidden-files: true
          if-no-files-found: error
          retention-days: 1
          overwrite: true

  walk:
    needs: prepare
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 60
    permissions:
      contents: read
      id-token: write
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.prepare.outputs.shards) }}
    # Shards share these, and an empty value does not replace another shard's.
    outputs:
      failed: ${{ steps.walk.outputs.verdict == 'failed' && 'failed' || '' }}
      blocked: ${{ steps.walk.outputs.verdict == 'blocked' && 'blocked' || '' }}
      report: ${{ steps.walk.outputs.artifact-url }}
      repository: ${{ steps.own.outputs.repository }}
      sha: ${{ steps.own.outputs.sha }}
    steps:
      - name: Find this workflow's own revision
        id: own
        env:
          JOB: ${{ toJSON(job) }}
          INDEX: ${{ strategy.job-index }}
          TOTAL: ${{ strategy.job-total }}
        # With either value empty, the next step would check out the pull request, and the last would run it.
        run: |
          repository=$(jq -er '.workflow_repository | select(length > 0)' <<< "$JOB")
          sha=$(jq -er '.workflow_sha | select(length > 0)' <<< "$JOB")
          printf 'repository=%s\nsha=%s\n' "$repository" "$sha" >> "$GITHUB_OUTPUT"
          if ((TOTAL > 1)); then echo "shard=$((INDEX + 1))/$TOTAL" >> "$GITHUB_OUTPUT"; fi
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${{ steps.own.outputs.repository }}
          ref: ${{ steps.own.outputs.sha }}
          path: greenroom
          persist-credentials: false
      # Read for its trails, and never run. Its read-only credential stays, because the base is fetched with it.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          path: source
      - if: inputs.static != '' || inputs.image != ''
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: greenroom-build
          path: ${{ runner.temp }}/build
      - name: Start the container
        if: inputs.image != ''
        env:
          IMAGE: ${{ inputs.image }}
          PORT: ${{ inputs.port }}
        run: |
          docker load --input "$RUNNER_TEMP/build/image.tar"
          docker run --detach --pull never --security-opt no-new-privileges --publish "127.0.0.1:$PORT:$PORT" -- "$IMAGE"
          curl --silent --show-error --output /dev/null --max-time 10 --retry 60 --retry-delay 2 --retry-all-errors "http://127.0.0.1:$PORT/"
      - name: Let Chromium's sandbox start
        if: runner.environment == 'github-hosted' && runner.os == 'Linux'
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - id: walk
        uses: ./greenroom
        with:
          directory: source/${{ inputs.directory }}
          url: ${{ inputs.url || (inputs.image != '' && format('http://127.0.0.1:{0}', inputs.port)) || '' }}
          static: ${{ inputs.static != '' && inputs.image == '' && format('{0}/build', runner.temp) || '' }}
          base-ref: ${{ inputs.base-ref }}
          changed: ${{ inputs.changed }}
          shard: ${{ steps.own.outputs.shard }}
          secrets: ${{ secrets.variables }}
          gateway: ${{ inputs.gateway }}
          model: ${{ inputs.model }}
          federation-rule-id: ${{ inputs.federation-rule-id }}
          organization-id: ${{ inputs.organization-id }}
          service-account-id: ${{ inputs.service-account-id }}
          workspace-id: ${{ inputs.workspace-id }}
          upload-evidence: ${{ inputs.upload-evidence }}
          artifact-name: ${{ inputs.shards > 1 && format('greenroom-shard-{0}', strategy.job-index) || 'greenroom' }}

  # One report for all shards. It decides nothing, because any job of the run can replace an artifact.
  merge:
    needs: walk
    if: ${{ !cancelled() && needs.walk.outputs.sha != '' && inputs.upload-evidence && inputs.shards > 1 }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    outputs:
      report: ${{ steps.upload.outputs.artifact-url }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${{ needs.walk.outputs.repository }}
          ref: ${{ needs.walk.outputs.sha }}
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: greenroom-shard-*
          path: ${{ runner.temp }}/shards
      - name: Merge the bundles
        run: |
          npm ci --ignore-scripts --no-audit --no-fund
          node scripts/build.mjs
          mapfile -t bundles < <(find "$RUNNER_TEMP/shards" -maxdepth 2 -name handoff.json)
          node dist/greenroom.js merge "${bundles[@]}" --out "$RUNNER_TEMP/merged" || test -f "$RUNNER_TEMP/merged/integrity.json"
      - id: upload
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: greenroom
          path: ${{ runner.temp }}/merged
          retention-days: 7
          overwrite: true

  # The job to require. It always runs, because a skipped job would count as a pass.
  verdict:
    needs: [walk, merge]
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      verdict: ${{ steps.verdict.outputs.verdict }}
      report: ${{ needs.merge.outputs.report || needs.walk.outputs.report }}
    steps:
      - id: verdict
        env:
          VERDICT: ${{ (needs.walk.result == 'success' && 'passed') || needs.walk.outputs.failed || needs.walk.outputs.blocked || 'inconclusive' }}
        run: |
          echo "verdict=$VERDICT" | tee -a "$GITHUB_OUTPUT"
          test "$VERDICT" = passed
