# From the repository's root: docker build --file functions/model/Dockerfile .
FROM python:3.13-slim
WORKDIR /app

COPY pyproject.toml README.md source/
COPY shared source/shared
COPY extension/common source/extension/common
# The model to bake in. At run time, AIP_STORAGE_URI outranks it.
ARG MODEL=shared/tagwise/model/default
RUN rm -r source/shared/tagwise/model/default
COPY ${MODEL} source/shared/tagwise/model/default
RUN pip install --no-cache-dir ./source && rm -r source
COPY functions/model/main.py ./

USER nobody
# Gunicorn keeps its control socket in the home folder.
ENV HOME=/tmp
CMD ["sh", "-c", "exec functions-framework --target predict --port ${AIP_HTTP_PORT:-8080}"]
