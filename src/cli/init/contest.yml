# Judges the entries of each pull request, and publishes the leaderboard from the main branch.
# To publish, choose "GitHub Actions" once under Settings > Pages > Source.
name: Contest

env:
  # ================================ SET THIS ================================
  # Where the judge is installed from, as arguments to `cargo install`:
  #   JUDGE_SOURCE: --git https://HOST/OWNER/golf-judge --tag vVERSION
  # Name a tag or a --rev, because the build is kept until this line changes.
  JUDGE_SOURCE: ""
  # The logins that may change challenges and other people's files, with spaces between.
  # While this is empty, that is the repository's collaborators and its organisation's members.
  ORGANISERS: ""
  # The folder of this repository that holds judge.toml.
  CONTEST: .
  # ==========================================================================

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:
  # To publish what a deadline reveals. GitHub switches off a public repository's workflow that has
  # a schedule after 60 days without activity; switch it on again under Actions.
  schedule:
    - cron: "17 */3 * * *"

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # GitHub delays some scheduled runs and drops others, so two of them see each deadline.
  deadline:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-24.04
    outputs:
      passed: ${{ steps.look.outputs.passed }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Look for a deadline that has just passed
        id: look
        run: |
          times=$(git grep -hi closes -- ':(icase)*.toml' ':!*submissions/*' |
            grep -ioE '[0-9]{4}-[0-9]{2}-[0-9]{2}[t ][0-9:.]+(z|[+-][0-9:]+)' || true)
          while read -r time; do
            if [[ $time ]] && closes=$(date -d "$time" +%s) &&
              ((closes < EPOCHSECONDS && EPOCHSECONDS < closes + 7 * 3600)); then
              echo "passed=true" >>"$GITHUB_OUTPUT"
            fi
          done <<<"$times"

  judge:
    needs: deadline
    if: ${{ !cancelled() && (github.event_name != 'schedule' || needs.deadline.outputs.passed) }}
    runs-on: ubuntu-24.04
    # This is the job's and not the workflow's, or an idle scheduled run could displace a push.
    concurrency:
      group: contest-${{ github.ref }}
      cancel-in-progress: ${{ github.event_name == 'pull_request' }}
    outputs:
      page: ${{ steps.page.outcome }}
      artifact: github-pages-${{ github.run_attempt }}
    steps:
      # For a pull request this is the commit that merges it, whose first parent is the base.
      - uses: actions/checkout@v7
        with:
          # Entries are dated by the history of the main branch.
          fetch-depth: 0
          persist-credentials: false

      # GitHub calls a private member of an organisation CONTRIBUTOR or NONE, so the role is not
      # enough. A branch in this repository shows that whoever pushed it may write here.
      - name: See who sent the pull request
        id: sender
        if: github.event_name == 'pull_request'
        env:
          LOGIN: ${{ github.event.pull_request.user.login }}
          ROLE: ${{ github.event.pull_request.author_association }}
          FROM: ${{ github.event.pull_request.head.repo.full_name }}
        run: |
          listed=" ${ORGANISERS//[^[:alnum:]_-]/ } "
          if [[ $ROLE == OWNER || ${listed,,} == *" ${LOGIN,,} "* ]] ||
            [[ ! $ORGANISERS && ($ROLE =~ ^(MEMBER|COLLABORATOR)$ || $FROM == "$GITHUB_REPOSITORY") ]]; then
            echo "organiser=true" >>"$GITHUB_OUTPUT"
          fi

      - uses: actions/cache/restore@v5
        id: cache
        with:
          path: ${{ runner.temp }}/judge
          key: judge ${{ runner.os }} ${{ runner.arch }} ${{ env.JUDGE_SOURCE }}

      # A contestant's copy of judge.toml is not trusted to name packages or commands.
      - name: Install the judge and the allowed languages
        env:
          ORGANISER: ${{ steps.sender.outputs.organiser }}
        run: |
          trusted=HEAD
          [[ $GITHUB_EVENT_NAME != pull_request || $ORGANISER ]] || trusted=HEAD^1
          git worktree add --quiet --detach "$RUNNER_TEMP/trusted" "$trusted"
          trap 'cd "$GITHUB_WORKSPACE" && git worktree remove --force "$RUNNER_TEMP/trusted"' EXIT
          cd "$RUNNER_TEMP/trusted/$CONTEST"
          if [[ ! $JUDGE_SOURCE ]]; then
            echo "::error::The organiser has yet to set JUDGE_SOURCE in .github/workflows/contest.yml."
            exit 1
          fi
          judge=$RUNNER_TEMP/judge/bin/judge
          read -ra source <<<"$JUDGE_SOURCE"
          [[ -x $judge ]] || cargo install --locked --root "$RUNNER_TEMP/judge" "${source[@]}"
          echo "$RUNNER_TEMP/judge/bin" >>"$GITHUB_PATH"

          missing() {
            "$judge" languages --format json | jq -r ".[] | select(.allowed and (.installed | not)) | $1"
          }
          packages=$(missing '.apt[]' | sort -u)
          if [[ $packages ]]; then
            sudo apt-get update -qq
            # One at a time, so that a package which this system lacks holds up no other.
            xargs -n 1 sudo apt-get install -qq --no-install-recommends <<<"$packages" || true
          fi
          # What Ubuntu does not package comes from conda-forge, through the runner's conda, or from PyPI.
          missing 'select(.installable) | .id' | xargs -r "$judge" install || true
          missing '"::warning::\(.name) is allowed but not installed. Add a step for it: \(.install)"'

      # Saved before any entry runs, and whether or not the entries pass.
      - uses: actions/cache/save@v5
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ${{ runner.temp }}/judge
          key: ${{ steps.cache.outputs.cache-primary-key }}

      # Ubuntu denies an ordinary user the namespaces that are a part of the sandbox.
      - name: Allow the whole sandbox
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      # A program can learn the size of any file whose path it knows, and so keep its code in the
      # sizes of other files. All that a sender wrote is therefore moved to a folder with a random
      # name, which no program can list or learn, for as long as programs run.
      - name: Judge
        env:
          LOGIN: ${{ github.event.pull_request.user.login }}
          ORGANISER: ${{ steps.sender.outputs.organiser }}
        run: |
          move() { find "$1" -mindepth 1 -maxdepth 1 -exec mv -t "$2" {} +; }
          hidden=$(mktemp -d "$RUNNER_TEMP/XXXXXXXXXXXXXXXXXXXXXXXX")
          mkdir "$hidden/contest"
          trap 'move "$hidden/contest" "$GITHUB_WORKSPACE"; mv "$hidden/event" "$GITHUB_EVENT_PATH"' EXIT
          mv "$GITHUB_EVENT_PATH" "$hidden/event"
          move "$GITHUB_WORKSPACE" "$hidden/contest"
          cd "$hidden/contest/$CONTEST"

          if [[ $GITHUB_EVENT_NAME != pull_request ]]; then
            scope=()
          elif [[ $ORGANISER ]]; then
            scope=(--since HEAD^1 --organiser)
          else
            scope=(--since HEAD^1 --author "$LOGIN")
          fi
          out=$RUNNER_TEMP
          status=0
          judge run --sandbox require --allow-empty --root . "${scope[@]}" \
            --report "html=$out/site/index.html" --report "json=$out/site/report.json" \
            --report "markdown=$out/summary" --report "github=$out/annotations" \
            2>"$hidden/stderr" || status=$?
          cat "$hidden/stderr" >&2
          if [[ $status == 2 ]]; then
            sed -z 's/%/%25/g; s/\n/%0A/g; s/^/::error title=The judge could not do its job::/; s/$/\n/' "$hidden/stderr"
          fi
          [[ -f $out/summary && -f $out/annotations ]] || exit 2
          cat "$out/annotations"
          cat "$out/summary" >>"$GITHUB_STEP_SUMMARY"
          # A failing entry fails its pull request. It does not fail the main branch.
          [[ $status == 1 && $GITHUB_EVENT_NAME != pull_request ]] || exit "$status"

      - name: Keep the report
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: ${{ runner.temp }}/site
          if-no-files-found: ignore
          overwrite: true

      # This fails if no page was written, and the published one then stays.
      - name: Keep the leaderboard
        id: page
        if: ${{ !cancelled() && github.event_name != 'pull_request' }}
        uses: actions/upload-pages-artifact@v5
        with:
          # A job that is run again uploads again, and a deployment refuses two of one name.
          name: github-pages-${{ github.run_attempt }}
          path: ${{ runner.temp }}/site

  # The only job that may write. It never runs for a pull request, and runs no entry.
  publish:
    needs: judge
    if: ${{ !cancelled() && github.event_name != 'pull_request' && needs.judge.outputs.page == 'success' }}
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: ${{ needs.judge.outputs.artifact }}
