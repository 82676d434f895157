import { startShop } from './shop.mjs';

const port = Number(process.env.PORT || 4173);

try {
  const { url } = await startShop({ port, fault: process.env.SHOP_FAULT, log: console.log });
  console.log(`The shop is open at ${url}`);
} catch (error) {
  console.error(error.syscall === 'listen' ? `${error.message}. Set PORT to a free port.` : error.message);
  process.exitCode = 1;
}
