# Makes a release when a version tag is pushed. docs/releasing.md has the steps.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  check-tag:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: node www/build/release.mjs check-tag "$GITHUB_REF_NAME"

  # The site, the scripts, the npm tarball, and the command line for Linux.
  dist:
    needs: check-tag
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: ./build.sh dist
        env:
          SITE_URL: ${{ vars.SITE_URL }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: target/dist
          if-no-files-found: error

  program:
    needs: check-tag
    strategy:
      matrix:
        include:
          - { system: macos-arm64, runner: macos-latest, target: aarch64-apple-darwin, file: stacklab }
          - { system: macos-x64, runner: macos-latest, target: x86_64-apple-darwin, file: stacklab }
          - { system: windows-x64, runner: windows-latest, target: x86_64-pc-windows-msvc, file: stacklab.exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add ${{ matrix.target }}
      - run: cargo build --locked --release --target ${{ matrix.target }}
      # The macOS runner has an Arm processor.
      - if: matrix.system != 'macos-x64'
        run: ./target/${{ matrix.target }}/release/${{ matrix.file }} play --agent greedy --pieces 100
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.system }}
          path: target/${{ matrix.target }}/release/${{ matrix.file }}
          if-no-files-found: error

  release:
    needs: [dist, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: target
      - name: Pack the command lines
        run: |
          for folder in target/program-*; do
            node www/build/release.mjs program target/dist "$folder"/stacklab* "${folder#target/program-}"
          done
      - name: Publish
        run: |
          changes=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md
          gh release create "$GITHUB_REF_NAME" target/dist/* --verify-tag --title "Stacklab ${GITHUB_REF_NAME#v}" \
            --notes "For a blog post, take stacklab-all.js. The [changelog]($changes) says what is new."
        env:
          GH_TOKEN: ${{ github.token }}

  # A job of its own, so that it can be run again alone.
  npm:
    needs: release
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - name: Publish
        run: |
          if [ -z "$NPM_TOKEN" ]; then
            echo "::notice::Nothing was published to npm, since the secret NPM_TOKEN is not set."
            exit
          fi
          registry=$(npm config get registry)
          npm config set "${registry#*:}:_authToken" "$NPM_TOKEN"
          npm publish "./stacklab-${GITHUB_REF_NAME#v}.tgz"
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
