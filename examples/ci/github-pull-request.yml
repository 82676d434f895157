# Copy to .github/workflows/greenroom.yml. Name the repository that holds Greenroom, and a full commit id of it.
name: Greenroom
on: [pull_request, merge_group]
permissions: {}
jobs:
  greenroom:
    uses: OWNER/greenroom/.github/workflows/gate.yml@COMMIT
    permissions:
      contents: read
      id-token: write
    with:
      prepare: npm ci && npm run build
      static: dist
      upload-evidence: true
    secrets:
      variables: |
        SHOP_PASSWORD=${{ secrets.SHOP_PASSWORD }}
