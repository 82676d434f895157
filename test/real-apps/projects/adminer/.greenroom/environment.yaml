isolated: true
baseUrl: http://127.0.0.1:3000/adminer/shop.php
allowedHosts: ["127.0.0.1"]
