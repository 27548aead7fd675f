FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/shopclerk && /opt/shopclerk/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.13-slim
COPY --from=build /opt/shopclerk /opt/shopclerk
RUN useradd --system --create-home shopclerk && install -d -o shopclerk -m 700 /data
USER shopclerk
ENV PATH=/opt/shopclerk/bin:$PATH SHOPCLERK_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["shopclerk"]
CMD ["serve", "--host", "0.0.0.0"]
