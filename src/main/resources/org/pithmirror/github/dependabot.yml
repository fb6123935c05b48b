# Proposes each new version of pith-mirror as a pull request, if the workflows name a tag or a commit.
version: 2
updates:
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
