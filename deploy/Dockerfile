FROM node:26-trixie AS build
WORKDIR /source
COPY . .
# As a user would install it, so that the image holds nothing else.
RUN npm pack && npm install --global --ignore-scripts --prefix /app ./opencode-wheelhouse-*.tgz

FROM node:26-trixie-slim
COPY --from=build /app /app
RUN install --directory --owner node --mode 700 /data
ENV PATH=/app/bin:$PATH WHEELHOUSE_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 4700
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:4700/api/ready').then((answer) => process.exit(answer.ok ? 0 : 1))"]
CMD ["wheelhouse", "--host", "0.0.0.0", "--no-discover"]
