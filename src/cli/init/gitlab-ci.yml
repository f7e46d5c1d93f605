# Judges the entries of each merge request, and publishes the leaderboard from the default branch.
#
# The sandbox needs a runner whose kernel is Linux 6.2 or later, with Landlock. GitLab's hosted
# runners have been reported on 5.15, where the job refuses to run; register your own, and name
# its tag under `.judge`. To publish what a deadline reveals, add a pipeline schedule for it.

variables:
  # ================================ SET THIS ================================
  # Where the judge is installed from, as arguments to `cargo install`:
  #   JUDGE_SOURCE: --git https://HOST/OWNER/golf-judge --tag vVERSION
  # Name a tag or a --rev, because the build is kept until this line changes.
  JUDGE_SOURCE: ""
  # The usernames that may change challenges and other people's files, with spaces between.
  ORGANISERS: ""
  # ==========================================================================
  # Entries are dated by the history of the default branch.
  GIT_DEPTH: "0"

.judge:
  image: rust:1-trixie
  # tags: [golf]
  cache:
    key: judge
    when: always
    paths: [.judge]
  script:
    # A merge request is judged as it would be once merged. A contestant's copy of judge.toml is
    # not trusted to name packages or commands, so theirs is merged only after the installing.
    - |
      set -eo pipefail
      scope=()
      sent=$(git rev-parse HEAD)
      merge() { git -c user.name=judge -c user.email=judge@localhost merge --quiet --no-ff --no-edit "$sent"; }
      if [[ $CI_PIPELINE_SOURCE == merge_request_event ]]; then
        # A fork's owner is the sender, whoever started the pipeline.
        login=${CI_MERGE_REQUEST_SOURCE_PROJECT_PATH%%/*}
        [[ $CI_MERGE_REQUEST_SOURCE_PROJECT_PATH != "$CI_MERGE_REQUEST_PROJECT_PATH" ]] || login=$GITLAB_USER_LOGIN
        # This address has the job's token in it.
        target=${CI_REPOSITORY_URL%"$CI_PROJECT_PATH.git"}$CI_MERGE_REQUEST_PROJECT_PATH.git
        if ! git fetch --quiet "$target" "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"; then
          echo "A private contest must have $CI_PROJECT_PATH on its job token allowlist, or run this pipeline itself."
          exit 1
        fi
        git checkout --quiet --detach FETCH_HEAD
        scope=(--since "$(git rev-parse HEAD)" --author "$login")
        listed=" ${ORGANISERS//,/ } "
        if [[ ${listed,,} == *" ${login,,} "* ]]; then
          scope+=(--organiser)
          merge
        fi
      fi
    - |
      if [[ ! $JUDGE_SOURCE ]]; then
        echo "The organiser has yet to set JUDGE_SOURCE in .gitlab-ci.yml."
        exit 1
      fi
      read -ra source <<<"$JUDGE_SOURCE"
      if [[ ! -x .judge/bin/judge || $(cat .judge/source) != "$JUDGE_SOURCE" ]]; then
        cargo install --locked --force --root .judge "${source[@]}"
        echo "$JUDGE_SOURCE" >.judge/source
      fi
      out=$(mktemp -d)
      cp .judge/bin/judge "$out/judge"
      apt-get update -qq
      apt-get install -qq --no-install-recommends jq
      missing() {
        "$out/judge" languages --format json | jq -r ".[] | select(.allowed and (.installed | not)) | $1"
      }
      # One at a time, so that a package which this system lacks holds up no other.
      missing '.apt[]' | sort -u | xargs -r -n 1 apt-get install -qq --no-install-recommends || true
      # What Debian does not package comes from conda-forge or from PyPI.
      mapfile -t others < <(missing 'select(.installable) | .id')
      if ((${#others[@]})); then
        apt-get install -qq --no-install-recommends python3-venv
        machine=$(uname -m)
        curl -fsSL -o "$out/micromamba" \
          "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-${machine/x86_/}"
        chmod +x "$out/micromamba"
        PATH=$out:$PATH "$out/judge" install "${others[@]}"
      fi
      missing '"\(.name) is allowed but not installed. Add a line for it: \(.install)"'
      merge
    # A program can learn the size of any file whose path it knows, and so keep its code in the
    # sizes of other files. The checkout is therefore moved to a folder with a random name, which
    # no program can list or learn, for as long as programs run.
    - |
      move() { find "$1" -mindepth 1 -maxdepth 1 -exec mv -t "$2" {} +; }
      hidden=$(mktemp -d -t XXXXXXXXXXXXXXXXXXXXXXXX)
      mkdir -p submissions
      move "$CI_PROJECT_DIR" "$hidden"
      status=0
      (cd "$hidden" && "$out/judge" run --sandbox require --allow-empty --root . "${scope[@]}" \
        --report "html=$out/public/index.html" --report "json=$out/public/report.json" \
        --report "junit=$out/public/junit.xml") || status=$?
      move "$hidden" "$CI_PROJECT_DIR"
      rm -rf public
      [[ ! -d $out/public ]] || mv "$out/public" public
      # A failing entry fails its merge request. It does not fail the default branch.
      [[ $status == 1 && $CI_PIPELINE_SOURCE != merge_request_event ]] || exit "$status"

judge:
  extends: .judge
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  artifacts:
    when: always
    paths: [public]
    reports:
      junit: public/junit.xml

pages:
  extends: .judge
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  artifacts:
    paths: [public]
