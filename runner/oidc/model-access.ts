import type { AccessTokenProvider } from '@anthropic-ai/sdk/lib/credentials/types';
import type { Variables } from '../../manifests/secret.ts';
import { gatewayClient } from './gateway-client.ts';
import { ANTHROPIC_API } from './gateway-protocol.ts';
import { canMintIdentity, requestOidcToken } from './job-token.ts';

/** Options for the SDK's client, which calls `credentials` again shortly before a token expires. */
export interface KeylessAccess {
  baseURL: string;
  credentials: AccessTokenProvider;
}

function throughGateway(variables: Variables): KeylessAccess | undefined {
  const gateway = gatewayClient(variables);
  return gateway && { baseURL: gateway.runUrl, credentials: gateway.exchange };
}

function throughFederation(variables: Variables): KeylessAccess | undefined {
  const { ANTHROPIC_FEDERATION_RULE_ID: federationRuleId, ANTHROPIC_ORGANIZATION_ID: organizationId } = variables;
  if (!federationRuleId || !organizationId || !canMintIdentity(variables)) return undefined;
  const baseURL = (variables.ANTHROPIC_BASE_URL || ANTHROPIC_API).replace(/\/+$/, '');
  return {
    baseURL,
    async credentials() {
      const { oidcFederationProvider } = await import('@anthropic-ai/sdk/lib/credentials/oidc-federation');
      return oidcFederationProvider({
        identityTokenProvider: () => requestOidcToken(variables, ANTHROPIC_API),
        federationRuleId,
        organizationId,
        serviceAccountId: variables.ANTHROPIC_SERVICE_ACCOUNT_ID,
        workspaceId: variables.ANTHROPIC_WORKSPACE_ID,
        baseURL,
        fetch,
      })();
    },
  };
}

/** Model access through a GitHub job's OIDC token, with no API key. Undefined if it is not configured. */
export function keylessAccess(variables: Variables): KeylessAccess | undefined {
  return throughGateway(variables) ?? throughFederation(variables);
}
