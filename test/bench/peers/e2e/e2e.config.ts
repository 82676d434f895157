import { createAnthropic } from '@ai-sdk/anthropic';
import { web } from '@e2e-dev/web';

const anthropic = createAnthropic({ baseURL: `${process.env.ANTHROPIC_BASE_URL}/v1` });

export default {
  targets: [{ engine: web(), app: { url: process.env.SHOP_URL } }],
  agents: { default: { model: anthropic('claude-sonnet-5-5') } },
};
