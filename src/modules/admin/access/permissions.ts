import { Injectable, RequestMethod } from '@nestjs/common';
import { METHOD_METADATA, PATH_METADATA } from '@nestjs/common/constants.js';
import { DiscoveryService, MetadataScanner } from '@nestjs/core';
import { ALLOWED_ROLES, ROLES, type Role } from '../../../platform/http/operator.js';

const PREFIX = 'api/v1/admin/';

/** The roles besides `admin` that may use a route. Unless it says otherwise, all may read and none may write. */
export function rolesFor(handler: object, reads: boolean): readonly Role[] {
  return (Reflect.getMetadata(ALLOWED_ROLES, handler) as Role[] | undefined) ?? (reads ? ROLES : []);
}

/** Tells the console what the guard will let through, so that it keeps no table of roles that could drift. */
@Injectable()
export class Permissions {
  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
  ) {}

  routesOpenTo(role: Role): string[] {
    return this.discovery.getControllers().flatMap(({ metatype }) => {
      const handlers = metatype!.prototype as Record<string, object>;
      return this.scanner.getAllMethodNames(handlers).flatMap((name) => {
        const handler = handlers[name]!;
        const method = RequestMethod[Reflect.getMetadata(METHOD_METADATA, handler) as RequestMethod];
        const path = [metatype!, handler]
          .flatMap((target) => String(Reflect.getMetadata(PATH_METADATA, target)).split('/'))
          .filter(Boolean)
          .join('/');
        if (!method || !path.startsWith(PREFIX)) return [];
        const open = role === 'admin' || rolesFor(handler, method === 'GET').includes(role);
        return open ? [`${method} /${path.slice(PREFIX.length).replace(/:(\w+)/g, '{$1}')}`] : [];
      });
    });
  }
}
