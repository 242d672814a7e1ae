# Sourced by the scripts: finds the tools, and installs missing Python ones into .deps.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$root/.deps/python/bin:$PATH:${CUDA_HOME:-/usr/local/cuda}/bin

pip_install() {
    [[ -x $root/.deps/python/bin/pip ]] || python3 -m venv "$root/.deps/python"
    echo "Installing $* into .deps" >&2
    "$root/.deps/python/bin/pip" install --quiet "$@" >&2
    hash -r
}

# The conda-forge client that install_libraries.py uses.
need_rattler() {
    "$root/.deps/python/bin/python" -c 'import rattler' 2>/dev/null || pip_install 'py-rattler>=0.28,<0.31'
}
