"""The same workers on a Dask cluster. The job travels with the tasks, so no disk is shared."""

import contextlib
import ssl
from collections.abc import Sequence
from concurrent.futures import Future

from distributed import Client

from autograder.grading.job import Job
from autograder.grading.workers import mark, release
from autograder.model.errors import InputError
from autograder.model.result import Marked
from autograder.model.student import Upload
from autograder.run.launch import environment

CONNECT_SECONDS = 15


class DaskWorkers:
    def __init__(self, job: Job, address: str) -> None:
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except (TypeError, RuntimeError, ssl.SSLError) as error:
            raise InputError(
                f"Could not connect to {address}: {error}. A tls:// address needs certificates, "
                "which Dask takes from its distributed.comm.tls settings."
            ) from None
        except (OSError, ValueError) as error:
            raise InputError(
                f"Found no Dask scheduler with workers at {address}: {error}"
            ) from None
        self.slots = sum(self._client.nthreads().values())
        self.environment = str(sorted(set(self._client.run(environment).values())))
        # A task's result, unlike scattered data, is made again if the worker that held it dies.
        self._job_id, self._job = job.id, self._client.submit(_same, job, key=f"job-{job.id}")
        self._executor = self._client.get_executor(pure=False)

    def submit(self, upload: Upload, names: Sequence[str], known: Marked | None) -> Future[Marked]:
        # Wrapped so that Dask does not search a student's file names for the keys of tasks.
        return self._executor.submit(_mark, self._job, _Parcel(upload, names, known))

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._client.run(release, self._job_id, on_error="ignore")
        self._client.close()


class _Parcel:
    def __init__(self, upload: Upload, names: Sequence[str], known: Marked | None) -> None:
        self.contents = upload, names, known


def _same(job: Job) -> Job:
    return job


def _mark(job: Job, parcel: _Parcel) -> Marked:
    return mark(job, *parcel.contents)
