# Checks a project's maps on every push, and shows the findings on its pull requests.
# Save it as .github/workflows/maps.yml, and set the three names under `env`.
name: maps
on: [push, pull_request]

permissions:
  contents: read

env:
  MAPS: mymaps.wad
  WAIVERS: waivers.txt # May be empty, but must exist.
  NODELINE_SOURCE: tools/nodeline # A submodule or copy of Nodeline in this repository.

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true

      - name: Build Nodeline
        run: |
          sudo apt-get update
          sudo apt-get install -y cmake pkg-config zlib1g-dev libpng-dev libzip-dev freedoom
          cmake -S "$NODELINE_SOURCE" -B "$RUNNER_TEMP/nodeline"
          cmake --build "$RUNNER_TEMP/nodeline" --target nodeline --parallel

      # Freedoom stands in for the IWAD. An error fails the job; add --strict for warnings too.
      - name: Check the maps
        run: >
          "$RUNNER_TEMP/nodeline/nodeline" check "$MAPS" --waivers "$WAIVERS"
          --format github --html report.html

      # Last time's demos are tried first, so only maps that have changed are searched.
      - uses: actions/cache@v4
        with:
          path: demos
          key: demos-${{ github.sha }}
          restore-keys: demos-

      - name: Play the maps
        if: ${{ !cancelled() }}
        run: >
          "$RUNNER_TEMP/nodeline/nodeline" playtest "$MAPS" --goal traps --demos demos

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: map-report
          path: |
            report.html
            demos
