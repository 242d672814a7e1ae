"""Usage: install_libraries.py FOLDER PACKAGE[=VERSION]...

Unpack conda-forge packages into a folder.
"""

import asyncio
import sys

import rattler


async def install(folder: str, specs: list[str]) -> None:
    records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    # Their dependencies are conda's C++ runtime, which must not shadow the compiler's own.
    names = {spec.partition("=")[0] for spec in specs}
    await rattler.install([r for r in records if r.name.normalized in names], folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], sys.argv[2:]))
