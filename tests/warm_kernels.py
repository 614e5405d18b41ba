"""A pytest plugin that forks nbval's kernels from a process that has imported the libraries.

Starting and importing take half of a lesson's time. Each lesson still gets a process of its own.
"""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
from pathlib import Path

import nbval.kernel
from jupyter_client import BlockingKernelClient, write_connection_file

PRELOADED = [
    "ipykernel.kernelapp",
    "matplotlib.pyplot",
    "pandas",
    "sklearn.datasets",
    "sklearn.ensemble",
    "sklearn.model_selection",
    __name__,
]


def run_kernel(connection_file, folder):
    import matplotlib
    from ipykernel.kernelapp import IPKernelApp

    gc.freeze()
    os.chdir(folder)
    # A kernel asks for this through MPLBACKEND, which Matplotlib has already read.
    matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
        os.dup2(nowhere.fileno(), sys.stderr.fileno())
    IPKernelApp.launch_instance(["-f", connection_file, "--HistoryManager.enabled=False"])


class ForkedKernel:
    """As much of a KernelManager as nbval uses."""

    def __init__(self, folder):
        self.sockets = tempfile.TemporaryDirectory()
        self.connection_file, _ = write_connection_file(
            f"{self.sockets.name}/kernel.json", transport="ipc", ip=f"{self.sockets.name}/socket"
        )
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOADED)
        arguments = self.connection_file, folder
        self.process = context.Process(target=run_kernel, args=arguments, daemon=True)
        self.process.start()

    def is_alive(self):
        return self.process.is_alive()

    def interrupt_kernel(self):
        os.kill(self.process.pid, signal.SIGINT)

    def shutdown_kernel(self, now):
        self.process.kill()
        self.process.join()
        self.sockets.cleanup()


def start_new_kernel(startup_timeout, cwd, **_):
    kernel = ForkedKernel(cwd)
    client = BlockingKernelClient(connection_file=kernel.connection_file)
    client.load_connection_file()
    client.start_channels(hb=False)
    client.wait_for_ready(timeout=startup_timeout)
    return kernel, client


def pytest_configure():
    if sys.platform == "linux":  # Elsewhere it is not safe to fork after these imports.
        nbval.kernel.start_new_kernel = start_new_kernel
