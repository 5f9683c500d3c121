# Assembles a project's maps on every push, and fails on what has broken since its last release,
# which is its newest tag. Save it as .github/workflows/maps.yml, beside a manifest like project.txt.
name: maps
on: [push, pull_request]

permissions:
  contents: read

env:
  NODELINE_SOURCE: tools/nodeline # A submodule or copy of Nodeline in this repository.

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
          fetch-depth: 0

      - name: Build Nodeline
        run: |
          sudo apt-get update
          sudo apt-get install -y cmake pkg-config zlib1g-dev libpng-dev libzip-dev freedoom
          cmake -S "$NODELINE_SOURCE" -B "$RUNNER_TEMP/nodeline"
          cmake --build "$RUNNER_TEMP/nodeline" --target nodeline --parallel
          echo "$RUNNER_TEMP/nodeline" >> "$GITHUB_PATH"

      # Freedoom stands in for the IWAD. A new error fails the job; add --strict for warnings too.
      - name: Assemble and check the maps
        run: |
          mkdir -p out
          nodeline wad merge --manifest project.txt -o out/project.wad
          set -- --target vanilla --playtest --format github --html out/report.html
          if release=$(git describe --tags --abbrev=0 2>/dev/null); then
            git worktree add --detach "$RUNNER_TEMP/release" "$release"
            nodeline wad merge --manifest "$RUNNER_TEMP/release/project.txt" -o "$RUNNER_TEMP/release.wad"
            nodeline diff "$RUNNER_TEMP/release.wad" out/project.wad --html out/changes.html || [ $? = 1 ]
            set -- "$@" --baseline "$RUNNER_TEMP/release.wad"
          fi
          nodeline check out/project.wad "$@"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: maps
          path: out
