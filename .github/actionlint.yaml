# GitHub has these, and actionlint 1.7.12 does not know them yet.
paths:
  .github/workflows/mirror.yml:
    ignore:
      - property "workflow_(repository|sha)" is not defined
      - unexpected key "queue" for "concurrency" section
