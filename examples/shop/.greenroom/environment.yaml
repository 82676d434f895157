# Where a walk may go, and what it may do there.
isolated: true # this build shares nothing with production
baseUrl: http://127.0.0.1:4173
allowedHosts: ["127.0.0.1:4173"] # a request to any other host or port blocks the walk
sandboxPurchases: true # no real money moves, so a goal may grant `purchase`
preflight: [{ text: Test mode }] # must hold before any goal starts

# Greenroom starts the shop and stops it afterwards. SHOP_FAULT plants a fault: see README.md.
app: { start: node server.mjs, env: [SHOP_FAULT] }
