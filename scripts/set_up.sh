# shellcheck shell=sh
# Defines `set_up run|dev`, which brings $root/.venv up to date. With nothing to do, it starts
# no Python.

set_up() {
    stamp=$({ echo "${root:?}"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    if [ -x "$root/.venv/bin/python" ] && [ -x "$root/.venv/bin/pattern" ] &&
        [ "$(cat "$root/.venv/set-up-$1" 2>/dev/null)" = "$stamp" ]; then
        return
    fi
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -E -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
            </dev/null >/dev/null 2>&1; then
            "$python" -I "$root/scripts/set_up.py" "$1" "$stamp" </dev/null >&2
            return
        fi
    done
    echo "Pattern needs Python 3.11 or newer, and there is none on PATH." >&2
    exit 1
}
