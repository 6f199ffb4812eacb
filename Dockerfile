ARG BASE=python:3.13.11-slim-trixie

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python3 -m venv /opt/xboat
COPY requirements.txt .
RUN /opt/xboat/bin/pip install --requirement requirements.txt
COPY . .
RUN /opt/xboat/bin/pip install --no-deps . && /opt/xboat/bin/pip uninstall --yes pip

FROM ${BASE}
# The official image ships no bytecode, and a read-only container could never cache it.
RUN python3 -m compileall -q -x '/(test|tests|lib2to3|site-packages)/' \
        "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin xboat \
    && install --directory --owner xboat --group xboat --mode 700 /data
COPY --from=build /opt/xboat /opt/xboat
ENV PATH=/opt/xboat/bin:$PATH DATA_DIR=/data SQLITE_TMPDIR=/data
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=15s --start-period=60s CMD ["xboat", "health"]
ENTRYPOINT ["xboat"]
