# Records and publishes each change that you push.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      refresh:
        description: Run update first
        type: boolean
      minutes:
        description: Minutes that update may take (optional)
        type: string
      allow_mass_removal:
        description: Allow removal (of deleted files, or of most records)
        type: boolean

permissions: {}

jobs:
  mirror:
    uses: ./.github/workflows/mirror.yml
    with:
      refresh: ${{ inputs.refresh || false }}
      minutes: ${{ inputs.minutes }}
      allow_mass_removal: ${{ inputs.allow_mass_removal || false }}
    secrets:
      PITH_MIRROR_KEY: ${{ secrets.PITH_MIRROR_KEY }}
    permissions:
      contents: write
      pages: write
      id-token: write
