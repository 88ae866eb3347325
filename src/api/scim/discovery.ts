// What the server says of itself: /ServiceProviderConfig, /ResourceTypes and /Schemas.
import { GROUP, USER, type Attribute, type Resource } from "../../people/scim/schemas.js";

export const MOST_RESULTS = 1000;

function described(
  baseUrl: string,
  resourceType: string,
  path: string,
  fields: Resource,
): Resource {
  return {
    schemas: [`urn:ietf:params:scim:schemas:core:2.0:${resourceType}`],
    ...fields,
    meta: { resourceType, location: `${baseUrl}/${path}` },
  };
}

export function serviceProviderConfig(baseUrl: string): Resource {
  return described(baseUrl, "ServiceProviderConfig", "ServiceProviderConfig", {
    patch: { supported: true },
    filter: { supported: true, maxResults: MOST_RESULTS },
    bulk: { supported: false, maxOperations: 0, maxPayloadSize: 0 },
    changePassword: { supported: false },
    sort: { supported: false },
    etag: { supported: false },
    authenticationSchemes: [
      {
        type: "oauthbearertoken",
        name: "Bearer token",
        description: "Made by: wayleave token create NAME --scope scim",
        primary: true,
      },
    ],
  });
}

export function resourceTypes(baseUrl: string): Resource[] {
  return [USER, GROUP].map(({ name, schema, extensions }) =>
    described(baseUrl, "ResourceType", `ResourceTypes/${name}`, {
      id: name,
      name,
      description: schema.description,
      endpoint: `/${name}s`,
      schema: schema.name,
      schemaExtensions: extensions.map((extension) => ({
        schema: extension.name,
        required: false,
      })),
    }),
  );
}

export function schemas(baseUrl: string): Resource[] {
  return [USER.schema, ...USER.extensions, GROUP.schema].map(
    ({ name, title, description, subAttributes }) =>
      described(baseUrl, "Schema", `Schemas/${name}`, {
        id: name,
        name: title,
        description,
        attributes: subAttributes.map(inFull),
      }),
  );
}

function inFull({ subAttributes, ...attribute }: Attribute): Resource {
  return {
    multiValued: false,
    required: false,
    caseExact: false,
    mutability: "readWrite",
    returned: "default",
    uniqueness: "none",
    ...attribute,
    subAttributes: subAttributes?.map(inFull),
  };
}
