FROM node:24-bookworm-slim AS build
WORKDIR /build
COPY . .
# No package needs its install script, and Prisma's would download an engine that is never run.
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
RUN npm run build
# Optional packages too: Prisma's command line and TypeScript are the client's optional peers.
RUN npm prune --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund
RUN rm -rf node_modules/.cache src scripts

FROM node:24-bookworm-slim
ENV NODE_ENV=production
# On a large machine, Node 24 would keep 70 MB more for new objects, and be no faster.
ENV NODE_OPTIONS=--max-semi-space-size=16
COPY --from=build /build /opt/wayleave
RUN ln -s /opt/wayleave/dist/app/cli.js /usr/local/bin/wayleave
RUN install -d -o node -g node /data
USER node
WORKDIR /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 3000}/readyz`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["wayleave"]
CMD ["serve"]
