# Copy into .gitlab-ci.yml. Name the repository that holds Greenroom, and a full commit id of it.
variables:
  GREENROOM_REPOSITORY: https://git.example/OWNER/greenroom.git
  GREENROOM_COMMIT: COMMIT

.merge-request:
  image: node:24-bookworm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

# The only job that runs the merge request's code.
build:
  extends: .merge-request
  stage: build
  script:
    - npm ci
    - npm run build
    - mv dist greenroom-build
  artifacts:
    paths: [greenroom-build]
    expire_in: 1 day

greenroom:
  extends: .merge-request
  stage: test
  needs: [build]
  # Scope the walk's secrets to this environment, so that the build job does not get them.
  environment: { name: greenroom, action: verify }
  script:
    # Out of the work tree, which must be clean for the handoff to name its commit.
    - mv greenroom-build /tmp/build
    - git init --quiet /tmp/greenroom
    - git -C /tmp/greenroom fetch --quiet --depth 1 "$GREENROOM_REPOSITORY" "$GREENROOM_COMMIT"
    - git -C /tmp/greenroom checkout --quiet FETCH_HEAD
    - node /tmp/greenroom/scripts/setup.mjs --own-chromium
    - node /tmp/greenroom/dist/greenroom.js walk --no-commands --serve /tmp/build --out greenroom-evidence
  artifacts:
    when: always
    expire_in: 7 days
    reports:
      junit: greenroom-evidence/junit.xml
    # To keep the screenshots and the report too, for whoever can read the project's jobs:
    # paths: [greenroom-evidence]
