isolated: true
baseUrl: http://127.0.0.1:3000/admin/
allowedHosts: ["127.0.0.1"]
mutedHosts: [login-image.vendure.io]
sandboxPurchases: true # a dummy payment method, in a database that is thrown away
