# Walks each preview once its host reports it deployed. Name the repository that holds Greenroom, and a commit of it.
name: Greenroom preview
on: deployment_status
permissions: {}
jobs:
  greenroom:
    # With several projects in one repository, Vercel names the environment "Preview – PROJECT".
    if: github.event.deployment_status.state == 'success' && startsWith(github.event.deployment.environment, 'Preview')
    uses: OWNER/greenroom/.github/workflows/gate.yml@COMMIT
    permissions:
      contents: read
      id-token: write
    with:
      url: ${{ github.event.deployment_status.environment_url }}
      upload-evidence: false
    secrets:
      variables: |
        VERCEL_AUTOMATION_BYPASS_SECRET=${{ secrets.VERCEL_AUTOMATION_BYPASS_SECRET }}
