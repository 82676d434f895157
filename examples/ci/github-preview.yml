# Walks each preview once its host reports it deployed. Name the repository that holds Greenroom, and a commit of it.
name: Greenroom preview
on: deployment_status
permissions: {}
jobs:
  greenroom:
    if: github.event.deployment_status.state == 'success' && github.event.deployment.environment == 'Preview'
    uses: OWNER/greenroom/.github/workflows/gate.yml@COMMIT
    permissions:
      contents: read
      id-token: write
    with:
      url: ${{ github.event.deployment_status.environment_url }}
      upload-evidence: false
