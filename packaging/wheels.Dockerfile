# The image that cibuildwheel builds in. The manylinux images lack several of fewest's libraries, and their libtiff is
# too old, so this is Debian 12, as in the tests, with its Python linked to where cibuildwheel looks for one.
ARG PYTHON
FROM python:${PYTHON}-slim-bookworm
ARG PYTHON
COPY dev /usr/local/src/dev
RUN /usr/local/src/dev packages && pip install --no-cache-dir build auditwheel patchelf wheel
# cibuildwheel runs its own helpers with whatever is at cp39-cp39.
RUN tag=cp$(echo "$PYTHON" | tr -d .) && mkdir /opt/python \
    && ln -s /usr/local "/opt/python/$tag-$tag" && ln -s /usr/local /opt/python/cp39-cp39
