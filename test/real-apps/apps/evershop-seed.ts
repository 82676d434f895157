import { expectOk } from '../../fixtures/programs.ts';

export const admin = { name: 'Shop Admin', email: 'admin@example.test', password: 'admin-horse-42' };
export const customer = { name: 'Ada Example', email: 'ada@example.test', password: 'correct-horse-42' };

/** What EverShop's own seeder leaves out: shipping to the US, a customer, and products on the home page. */
export async function seedThroughApi(url: string): Promise<void> {
  const post = (path: string, body: object, cookie = ''): Promise<Response> =>
    expectOk(`${url}${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', cookie },
      body: JSON.stringify(body),
    });
  const { headers } = await post('/admin/user/login', { email: admin.email, password: admin.password });
  const cookies = headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
  const create = async (path: string, body: object): Promise<string> =>
    (await (await post(path, body, cookies.join('; '))).json()).data.uuid;

  const zone = await create('/api/shippingZones', { name: 'United States', countries: ['US'], provinces: [] });
  const method = await create('/api/shippingProviders/core/methods', { name: 'Standard', is_enabled: true });
  await create('/api/shippingProviders/core/rates', { method_id: method, zone_id: zone, cost: 5, is_enabled: true });
  await create('/api/customers', { full_name: customer.name, email: customer.email, password: customer.password });
  await create('/api/widgets', {
    name: 'Featured products',
    status: 1,
    type: 'collection_products',
    route: ['homepage'],
    area: ['content'],
    settings: { collection: 'homepage', count: 8, countPerRow: 4 },
  });
}
