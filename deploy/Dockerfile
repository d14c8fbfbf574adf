# From the repository's root: docker build -f deploy/Dockerfile -t stockpot .
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN mkdir /package && npm pack --pack-destination /package
RUN npm install --global --prefix /opt/stockpot /package/stockpot-*.tgz

FROM node:24-bookworm-slim
COPY --from=build /opt/stockpot /opt/stockpot
RUN mkdir /data && chown node:node /data
USER node
# With no database URL the library is in /data/stockpot/library.
ENV PATH=/opt/stockpot/bin:$PATH XDG_DATA_HOME=/data STOCKPOT_HOST=0.0.0.0 STOCKPOT_PORT=4700
VOLUME /data
EXPOSE 4700
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + process.env.STOCKPOT_PORT + '/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["stockpot"]
CMD ["serve"]
