# Adds HTTPS to compose.scaled.yaml, with certbot's certificates from the host. Name your site in nginx/site-tls.conf.
services:
  nginx:
    ports:
      - 443:443
    volumes:
      - ./nginx/site-tls.conf:/etc/nginx/site.conf:ro
      - /etc/letsencrypt:/etc/letsencrypt:ro
      - /var/www/acme:/var/www/acme:ro
