# Sourced by the scripts: finds the tools, and installs missing Python ones into .deps.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$root/.deps/python/bin:$PATH:${CUDA_HOME:-/usr/local/cuda}/bin

# CUSEEK_QUICK builds in half the time, in a folder of its own: for the oldest GPU, and hardly optimised.
build=$root/build
build_options=()
if [[ -n ${CUSEEK_QUICK:-} ]]; then
    build=$root/build-quick
    build_options=(-Doptimization=1 -Dgpu_arch=compute_75 -Dcuda_args=-Ofc=max)
fi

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
